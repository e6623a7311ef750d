import os
if input().startswith('9 '): os.kill(os.getpid(), 11)
