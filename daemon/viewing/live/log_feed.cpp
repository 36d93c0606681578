#include "daemon/viewing/live/log_feed.hpp"

#include <algorithm>

namespace gloam::daemon {
namespace {

protocol::Size size_class(protocol::Size size) {
  const protocol::Size least = protocol::standard_size;
  if (size.columns < least.columns || size.rows < least.rows) {
    return least;
  }
  return {std::min(size.columns, 240) / 10 * 10, std::min(size.rows, 72) / 4 * 4};
}

using SizeAndPanel = std::tuple<int, int, std::string>;

bool suits(const SizeAndPanel& running, const SizeAndPanel& wanted) {
  const auto& [columns, rows, panel] = running;
  const auto& [most_columns, most_rows, wanted_panel] = wanted;
  return panel == wanted_panel && columns <= most_columns && rows <= most_rows;
}

struct CountedViewer : Viewer {
  using Viewer::Viewer;
  Limiter::Ticket ticket;
};

}  // namespace

void LogFeed::show(std::string_view encoded_events) {
  std::erase_if(viewers_, [](const auto& entry) { return entry.second.expired(); });
  if (!has_watchers_here() && viewers_.empty()) {
    return;
  }
  if (encoded_events.empty()) {
    mark_stale();
    return;
  }
  const protocol::Log events = protocol::decode_events(encoded_events);
  for (const auto& [key, viewer] : viewers_) {
    viewer.lock()->feed(events, context().overload);
  }
  tell_committed(events);
}

std::shared_ptr<const Picture> LogFeed::picture_for(FeedListener& listener, const Workers& workers,
                                                    const ViewRequest& request) {
  // A guest game has one picture, at its player's size.
  const ViewRequest wanted = log()->engine.is_guest() ? ViewRequest{} : request;
  const protocol::Size size = size_class(wanted.size);
  const ViewKey key{size.columns, size.rows, wanted.panel};
  std::erase_if(viewers_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<Viewer> viewer;
  try {
    viewer = viewers_.contains(key) ? viewers_[key].lock() : start_viewer(workers, key);
  } catch (const Refusal&) {
    viewer = nearest_running(key);
    if (!viewer) {
      throw;
    }
  }
  set_picture(listener, viewer.get());
  return viewer;
}

// A game's first engine is of use to all who come later, whatever their terminals.
std::shared_ptr<Viewer> LogFeed::start_viewer(const Workers& workers, const ViewKey& key) {
  const auto& [columns, rows, panel] = key;
  const bool is_first = panel.empty() && std::ranges::none_of(viewers_, [&](const auto& entry) {
                          return suits(entry.first, key);
                        });
  constexpr int most_sizes = 12;
  if (!is_first && std::ranges::count(viewers_, panel, [](const auto& entry) {
                     return std::get<std::string>(entry.first);
                   }) >= most_sizes) {
    throw LimitReached("that game is being viewed at too many sizes");
  }
  Requester starter = workers.requester();
  starter.gone = {};  // Others may still watch after this watcher has gone.
  Limiter::Ticket ticket = context().limiter.admit_viewer(
      starter, is_first ? Limiter::Viewing::first_of_game : Limiter::Viewing::extra);
  const auto viewer = std::make_shared<CountedViewer>(
      context().loop, context().sandbox, *log(), protocol::Size{columns, rows}, panel,
      viewers_lifetime_.guard([this, key] { mark_stale(viewers_.at(key).lock().get()); }));
  viewer->ticket = std::move(ticket);
  viewer->share_time(workers.on_behalf_of(starter), is_first);
  viewers_[key] = viewer;
  return viewer;
}

// Returns the largest viewer that fits, or else the smallest, since a cut picture is better than
// none.
std::shared_ptr<Viewer> LogFeed::nearest_running(const ViewKey& wanted) const {
  std::shared_ptr<Viewer> nearest;
  for (const auto& [key, viewer] : viewers_) {
    if (suits(key, wanted) ||
        (!nearest && std::get<std::string>(key) == std::get<std::string>(wanted))) {
      nearest = viewer.lock();
    }
  }
  return nearest;
}

}  // namespace gloam::daemon
