"""What each command does, from a `Job` through a `Workspace` to a `Result`."""
