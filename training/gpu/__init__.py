"""Self-play and training at the same time on a GPU, which `improve.py` uses if there is one."""
