#pragma once

#include <sys/types.h>

#include <cstddef>

// What a server's processes use. Memory is the proportional set size, which divides shared pages
// among those who share them.

namespace gloam::ops {

double daemon_kib(pid_t server);
/// With their scratch files, which no process maps.
double engines_kib(pid_t server);
/// Of the guest games' processes that many generations down: 1 is bubblewrap, 2 the keeper.
double guest_processes_kib(pid_t server, int generation);
/// Of the processes that copy guest games' folders to the disk.
double mirrors_kib(pid_t server);
/// Each running engine is one.
std::size_t child_count(pid_t server);

}  // namespace gloam::ops
