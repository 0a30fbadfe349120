"""Reading a prefix token by token, under a machine, a grammar or a program."""
