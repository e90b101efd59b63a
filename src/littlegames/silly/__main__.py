from . import SillyCardGame

if __name__ == "__main__":
    SillyCardGame.main()
