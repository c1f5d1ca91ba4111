from apigym.cli import main

main()
