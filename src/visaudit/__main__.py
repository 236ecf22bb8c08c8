from visaudit.cli import main

main()
