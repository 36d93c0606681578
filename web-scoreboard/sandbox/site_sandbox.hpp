#pragma once

namespace gloam::web {

/// Confines this process, which must have only one thread. It can then use the descriptors that it
/// has, and start threads and engines. It cannot open a file, connect to anything, or signal or
/// inspect another process. Throws if that cannot be imposed.
void confine_site();

}  // namespace gloam::web
