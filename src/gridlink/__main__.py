from gridlink.cli.main import main

main()
