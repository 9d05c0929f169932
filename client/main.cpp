#include "client/program.h"

int main(int count, char** arguments) { return akin::run_program(count, arguments, nullptr); }
