#pragma once

namespace gloam::daemon {

// How far below the players' loop other work runs. Every key passes through that loop and through
// PostgreSQL, so neither should wait behind a process that serves only one client.

/// Engines and connections' processes.
inline constexpr int one_clients_niceness = 4;
inline constexpr int low_niceness = 9;
inline constexpr int lowest_niceness = 14;

}  // namespace gloam::daemon
