"""The two assignments as they are handed in. They import nothing of ours."""
