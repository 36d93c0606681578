#pragma once

#include <cstdint>

// Restrictions that are added inside bubblewrap's namespaces. Each function throws if it fails.

namespace gloam::keeper {

/// Limits this process and its children. It is called inside the sandbox because the kernel counts
/// processes by user namespace.
void limit_resources(std::int64_t memory_mib, std::int64_t file_mib);

/// Forbids the system calls that expose much of the kernel, or that hold memory past the limit.
void restrict_game_syscalls();

/// Allows the keeper only the system calls that it needs, since its libvterm parses whatever the
/// game writes.
void restrict_keeper_syscalls();

}  // namespace gloam::keeper
