from pelman.cli import main

main()
