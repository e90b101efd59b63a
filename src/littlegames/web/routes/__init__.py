"""HTTP and WebSockets: what comes in, and what is answered."""
