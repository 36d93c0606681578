#include "daemon/play/fork.hpp"

#include <algorithm>

namespace gloam::daemon {

protocol::Log forked_log(const protocol::Log& log, std::uint32_t position, std::int64_t origin_id) {
  // Voids are applied before the cut, because a void after it may name a key before it.
  protocol::Log fork = protocol::without_voided_keys(log);
  fork.resize(std::min<std::size_t>(position, fork.size()));
  std::erase_if(fork, [](const protocol::Event& event) { return is_safe_to_skip(event.kind); });
  fork.push_back(
      {.kind = protocol::EventKind::fork, .value = static_cast<std::uint64_t>(origin_id)});
  return fork;
}

}  // namespace gloam::daemon
