"""The command `mcws`."""
