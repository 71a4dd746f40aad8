from rules import moved

moved.install()
