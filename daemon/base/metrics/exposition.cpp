#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <functional>

#include "daemon/base/metrics/metrics.hpp"
#include "daemon/base/system/version.hpp"

namespace gloam::daemon {
namespace {

class Exposition {
 public:
  /// Begins a family, whose samples follow. By Prometheus' convention, counters end in _total.
  void family(std::string_view name, std::string_view help, std::string_view type = "") {
    name_ = name;
    const std::string_view usual = name.ends_with("_total") ? "counter" : "gauge";
    text_ +=
        fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type.empty() ? usual : type);
  }

  void sample(std::string_view label, std::string_view value, const Meter& meter) {
    line(label.empty() ? "" : fmt::format(R"({{{}="{}"}})", label, value), meter.value());
  }

  template <typename Number>
  void single(std::string_view name, std::string_view help, Number value) {
    family(name, help);
    line("", value);
  }

  void histogram(std::string_view name, std::string_view help, const Histogram& histogram) {
    const double unit = name.ends_with("_seconds") ? 1e6 : 1;
    family(name, help, "histogram");
    std::int64_t count = 0;
    for (std::size_t index = 0; index < histogram.bounds().size(); ++index) {
      count += histogram.buckets()[index].value();
      const double bound = static_cast<double>(histogram.bounds()[index]) / unit;
      line(fmt::format(R"(_bucket{{le="{}"}})", bound), count);
    }
    count += histogram.buckets().back().value();
    line(R"(_bucket{le="+Inf"})", count);
    line("_sum", static_cast<double>(histogram.sum()) / unit);
    line("_count", count);
  }

  /// `after_name` is a suffix, labels or both.
  template <typename Number>
  void line(std::string_view after_name, Number value) {
    text_ += fmt::format("{}{} {}\n", name_, after_name, value);
  }

  const std::string& text() const { return text_; }

 private:
  std::string_view name_;
  std::string text_;
};

void expose_node(Exposition& out, const Metrics& metrics) {
  out.family("gloam_build_info", "The program, and the ruleset that it started with.");
  out.line(fmt::format(R"({{version="{}",ruleset="{}"}})", program_version(), metrics.ruleset), 1);
  out.single("gloam_healthy", "Whether /healthz answers 200.",
             metrics.health() == Health::ok ? 1 : 0);
  out.single("gloam_draining", "Whether the node is about to stop.", metrics.is_draining ? 1 : 0);
  out.single("gloam_database_up", "Whether the database takes this node's writes.",
             metrics.is_database_up() ? 1 : 0);
  out.single("gloam_verification_queue_length", "Ended games with no verdict, on all nodes.",
             metrics.verification_queue.value());
  out.single("gloam_last_backup_timestamp_seconds", "When the last good backup was made, or 0.",
             metrics.last_backup_at.value());
  out.single("gloam_last_backup_failed", "Whether the last attempt at a backup failed.",
             metrics.has_backup_failed.value());
}

void expose_clients(Exposition& out, const Metrics& metrics) {
  out.family("gloam_connections", "Open connections to the lobby's transports.");
  out.sample("transport", "ssh", metrics.ssh_connections);
  out.sample("transport", "telnet", metrics.telnet_connections);
  out.sample("transport", "browser", metrics.browser_terminals);
  out.single("gloam_players", "Terminals with a game open.", metrics.players.value());
  out.single("gloam_waiting_players", "Players who wait in line for room.",
             metrics.waiting_players.value());
  out.single("gloam_overload", "How much is given up to keep keys quick, from 0 to 4.",
             metrics.overload.value());
  out.single("gloam_guest_games", "Guest games that run, with a player or without.",
             metrics.guest_games.value());
  out.family("gloam_watchers", "Those who follow a live game or a replay.");
  out.sample("on", "terminal", metrics.terminal_watchers);
  out.sample("on", "page", metrics.browser_watchers);
  out.single("gloam_viewers", "Engines that draw for watchers and replays.",
             metrics.terminal_viewers.value() + metrics.site_viewers.value());
  out.family("gloam_web_requests_total", "Answers of the site, by class of status.");
  for (std::size_t index = 0; index < metrics.web_requests.size(); ++index) {
    out.sample("status", fmt::format("{}xx", index + 1), metrics.web_requests.at(index));
  }
  for (const EventCounts::Family& family : metrics.events.families()) {
    out.family(family.name, family.help);
    for (const EventCounts::Series& series : family.series) {
      out.sample(family.label, series.value, *series.count);
    }
  }
}

void expose_loads(Exposition& out, std::vector<Load> loads) {
  const auto family = [&](std::string_view name, std::string_view help, std::string_view label,
                          const auto& value_of) {
    out.family(name, help);
    for (const Load& load : loads) {
      out.line(fmt::format(R"({{{}="{}"}})", label, load.name), std::invoke(value_of, load));
    }
  };
  family("gloam_saturated", "Whether clients wait long for it, or are refused it.", "resource",
         [](const Load& load) { return load.is_saturated ? 1 : 0; });
  std::erase_if(loads, [](const Load& load) { return !load.is_queue; });
  family("gloam_queue_waiting", "Jobs that wait.", "queue", &Load::waiting);
  family("gloam_queue_running", "Jobs that run.", "queue", &Load::running);
  family("gloam_queue_wait_seconds", "How long the oldest waiting job has waited.", "queue",
         [](const Load& load) { return std::chrono::duration<double>(load.longest_wait).count(); });
  family("gloam_queue_abandoned_total", "Waiting jobs dropped because their client had gone.",
         "queue", &Load::abandoned);
}

void expose_keys(Exposition& out, const Metrics& metrics) {
  out.single("gloam_keys_total", "Keys taken from players.", metrics.keys.value());
  out.histogram("gloam_key_to_screen_seconds", "From taking keys to queueing their result.",
                metrics.key_to_screen);
  out.histogram("gloam_commit_seconds", "The time of a group commit.", metrics.commit_time);
  out.histogram("gloam_commit_batch_size", "The games in a group commit.", metrics.commit_games);
  out.single("gloam_commit_failures_total", "Group commits that had to be repeated.",
             metrics.commit_failures.value());
  out.histogram("gloam_loop_lag_seconds", "How late the players' loop runs a timer.",
                metrics.loop_lag);
}

void expose_process(Exposition& out, const Metrics& metrics) {
  out.single("process_start_time_seconds", "When the server started.",
             metrics.started_at.time_since_epoch() / std::chrono::seconds(1));
  if (rusage usage{}; getrusage(RUSAGE_SELF, &usage) == 0) {
    const auto seconds = [](const timeval& time) {
      return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    out.single("process_cpu_seconds_total", "Processor time, without the engines'.",
               seconds(usage.ru_utime) + seconds(usage.ru_stime));
  }
  std::int64_t pages = 0;
  std::int64_t resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> pages >> resident_pages) {
    out.single("process_virtual_memory_bytes", "Address space.", pages * getpagesize());
    out.single("process_resident_memory_bytes", "Memory, without the engines'.",
               resident_pages * getpagesize());
  }
  std::error_code unreadable;
  const std::filesystem::directory_iterator descriptors("/proc/self/fd", unreadable);
  if (!unreadable) {
    out.single("process_open_fds", "Open descriptors.", std::distance(descriptors, {}) - 1);
  }
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    out.single("process_max_fds", "The limit on descriptors.", limit.rlim_cur);
  }
}

}  // namespace

std::string metrics_text(const Metrics& metrics) {
  Exposition out;
  expose_node(out, metrics);
  expose_clients(out, metrics);
  expose_loads(out, metrics.saturation.loads());
  expose_keys(out, metrics);
  expose_process(out, metrics);
  return out.text();
}

}  // namespace gloam::daemon
