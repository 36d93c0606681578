#pragma once

#include <cstdint>

// What is added inside bubblewrap's namespaces. Each throws if it cannot be done.

namespace gloam::keeper {

/// For this process and all that it starts. Here, because processes are counted by user namespace.
void limit_resources(std::int64_t memory_mib, std::int64_t file_mib);

/// Takes from the game the calls that reach far into the kernel, or hold memory past its limit.
void narrow_game();

/// Leaves the keeper, whose libvterm reads whatever the game writes, only what it needs.
void narrow_keeper();

}  // namespace gloam::keeper
