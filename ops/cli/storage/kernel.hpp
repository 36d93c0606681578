#pragma once

namespace gloam::ops {

/// Throws if the running kernel is too old for a server or for the private cluster.
void require_supported_linux();

}  // namespace gloam::ops
