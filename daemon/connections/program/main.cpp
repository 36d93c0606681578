// gloam-connect: the processes that speak SSH and telnet. Only the server runs it.

#include "daemon/connections/process/connection_process.hpp"

int main() { gloam::daemon::fork_connection_processes(gloam::daemon::serve_client); }
