#include "daemon/watching/log_stage.hpp"

namespace gloam::daemon {
namespace {

protocol::Size size_class(protocol::Size size) {
  const protocol::Size least = protocol::standard_size;
  if (size.columns < least.columns || size.rows < least.rows) {
    return least;
  }
  return {std::min(size.columns, 240) / 10 * 10, std::min(size.rows, 72) / 4 * 4};
}

struct CountedViewer : Viewer {
  using Viewer::Viewer;
  Gate::Ticket ticket;
};

}  // namespace

void LogStage::show(std::string_view encoded_events) {
  if (!has_watchers_here()) {
    return;
  }
  if (encoded_events.empty()) {
    mark_stale();
    return;
  }
  const protocol::Log events = protocol::decode_events(encoded_events);
  for (const auto& [key, weak] : viewers_) {
    if (const auto viewer = weak.lock()) {
      viewer->feed(events);
    }
  }
  tell_committed(events);
}

std::shared_ptr<const Viewer> LogStage::look(Spectator& watcher, protocol::Size size,
                                             const std::string& panel) {
  const protocol::Size shared_size = size_class(size);
  const ViewKey key{shared_size.columns, shared_size.rows, panel};
  std::erase_if(viewers_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<Viewer> viewer = viewers_[key].lock();
  if (!viewer) {
    Gate::Ticket ticket = house().gate.admit_viewer();
    const auto started =
        std::make_shared<CountedViewer>(house().loop, house().sandbox, so_far(), shared_size, panel,
                                        viewers_lifetime_.guard([this, key] { mark_stale(key); }));
    started->ticket = std::move(ticket);
    viewers_[key] = viewer = started;
  }
  set_view(watcher, key);
  return viewer;
}

}  // namespace gloam::daemon
