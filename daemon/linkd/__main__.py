from linkd.cli import main

main(prog_name="linkd")
