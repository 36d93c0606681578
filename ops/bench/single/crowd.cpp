#include <sys/epoll.h>

#include <algorithm>
#include <array>
#include <thread>

#include "daemon/base/system/descriptor.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/process_usage.hpp"
#include "ops/bench/fixtures/timings.hpp"

namespace gloam::ops {
namespace {

constexpr int crowd_size = 1000;

struct CrowdMember {
  SshPlayer client;
  /// Frames that arrive together count as one.
  int frames = 0;
  double bytes = 0;
};

/// Reads and counts what the crowd is sent. Only the returned thread may use the crowd meanwhile.
std::jthread drain(std::vector<CrowdMember>& crowd) {
  daemon::Descriptor poller(epoll_create1(EPOLL_CLOEXEC));
  for (CrowdMember& member : crowd) {
    member.client.await_quiet({});
    epoll_event interest{.events = EPOLLIN, .data = {.ptr = &member}};
    if (epoll_ctl(poller.get(), EPOLL_CTL_ADD, member.client.descriptor(), &interest) != 0) {
      daemon::throw_errno("cannot listen to a watcher");
    }
  }
  return std::jthread([poller = std::move(poller)](const std::stop_token& stop) {
    std::array<epoll_event, 64> ready{};
    while (!stop.stop_requested()) {
      const int count = epoll_wait(poller.get(), ready.data(), ready.size(), 20);
      for (const epoll_event& event : std::span(ready).first(std::max(count, 0))) {
        CrowdMember& member = *static_cast<CrowdMember*>(event.data.ptr);
        const std::size_t bytes = member.client.await_output({});
        member.frames += bytes > 0 ? 1 : 0;
        member.bytes += static_cast<double>(bytes);
      }
    }
  });
}

// The keys are slow enough to fall in every part of many rounds of frames.
Timings time_keys(SshPlayer& player, std::span<const protocol::Key> keys) {
  using namespace std::chrono_literals;
  Timings timings;
  player.await_quiet(300ms);
  for (const protocol::Key key : keys) {
    time_key(player, key, timings, 20ms);
  }
  return timings;
}

}  // namespace

Figures measure_crowd(BenchFixture& fixture) {
  constexpr std::size_t most_keys = 300;
  daemon::raise_descriptor_limit();
  const protocol::Replay& game = *std::ranges::max_element(
      fixture.bot_games(), {}, [](const protocol::Replay& replay) { return replay.log.size(); });
  const std::vector<protocol::Key> keys = keys_of(game.log);
  const auto timed_keys = std::span(keys).subspan(1, std::min(most_keys, keys.size() / 2));

  SshPlayer unwatched = fixture.begin(game);
  unwatched.press(keys.front());
  Timings alone = time_keys(unwatched, timed_keys);

  SshPlayer player = fixture.begin(game);
  player.press(keys.front());
  const pid_t server = fixture.server_id();
  const double kib_before = ProcessUsage(server).kib().without_database();
  std::vector<CrowdMember> crowd;
  while (crowd.size() < crowd_size) {
    crowd.push_back({fixture.watch(player)});
    player.await_quiet({});
  }
  Timings watched;
  {
    const std::jthread reader = drain(crowd);
    watched = time_keys(player, timed_keys);
  }
  const double kib = ProcessUsage(server).kib().without_database() - kib_before;

  std::ranges::sort(crowd, {}, &CrowdMember::frames);
  if (crowd.front().frames == 0) {
    throw std::runtime_error("a watcher got no frames");
  }
  const CrowdMember& middling = crowd[crowd_size / 2];
  return {{"watcher_kib", kib / crowd_size},
          {"alone_median_ms", alone.percentile(50)},
          {"watched_median_ms", watched.percentile(50)},
          {"median_shift_ms", watched.percentile(50) - alone.percentile(50)},
          {"watched_p99_ms", watched.percentile(99)},
          {"watched_to_alone_ratio", watched.percentile(50) / alone.percentile(50)},
          {"timed_keys", static_cast<double>(watched.count())},
          {"fewest_frames", static_cast<double>(crowd.front().frames)},
          {"median_frames", static_cast<double>(middling.frames)},
          {"median_watcher_bytes", middling.bytes}};
}

}  // namespace gloam::ops
