"""What each release offered and wrote, in a folder named for its commit."""
