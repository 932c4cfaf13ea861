from gridhop.cli import run

run()
