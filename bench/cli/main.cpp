#include "mazemark/cli.hpp"

int main(int argc, char** argv) { return mazemark::run_command_line(argc, argv); }
