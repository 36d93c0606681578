#pragma once

#include <functional>

namespace gloam::daemon {

/// Calls `work` once with each number below `count`. If a call throws, no more are begun, and this
/// throws the same.
void on_every_core(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace gloam::daemon
