#pragma once

#include <span>

// A guest game writes in memory, where the kernel bounds it. A process outside its sandbox, the
// mirror, copies that to the disk. It outlives both the daemon and the game. These are two verbs of
// gloam-keeper, and get the words after the verb.

namespace gloam::daemon {

/// Runs in the sandbox with `COUNT FOLDER... COMMAND...`. Sends the folders to the mirror over
/// standard output, waits until it has filled them, and executes the command.
[[noreturn]] void hand_folders_to_mirror(std::span<char*> words);

/// Runs outside the sandbox with `RESERVE_BYTES OWN_BYTES SHARED_BYTES OVERFULL_MARK OWN_FOLDER
/// SHARED_FOLDER...`. Standard input is a socket to the sandbox, which closes when that has gone.
/// The file OVERFULL_MARK exists while the player's own folder holds too much to be copied.
int run_mirror(std::span<char*> words);

}  // namespace gloam::daemon
