"""Turn draws into an input. Each kind of generator has a module or a folder here."""
