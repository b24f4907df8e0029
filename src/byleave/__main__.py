from byleave.cli.main import main

main()
