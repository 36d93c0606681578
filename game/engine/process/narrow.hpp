#pragma once

namespace gloam::engine {

/// From here on, any system call but the few that playing needs kills this process.
void narrow_system_calls();

}  // namespace gloam::engine
