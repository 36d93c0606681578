#include "daemon/server/site/site_status.hpp"

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/limits/usage_counts.hpp"

namespace gloam::daemon {

namespace {

/// Keeps the lines that count the site's own places and allowances.
std::string site_lines_of(std::string_view bulletin) {
  std::string kept;
  for (const std::string& line : lines_of(bulletin.substr(0, UsageCounts::most_bulletin_bytes))) {
    if ((line.starts_with("held web-") || line.starts_with("spent web-")) &&
        printable(line) == line) {
      kept += line + '\n';
    }
  }
  return kept;
}

}  // namespace

NodeState SiteStatus::answer(SiteReport report) {
  for (std::size_t index = 0; index < report.answers.size(); ++index) {
    metrics_.web_requests.at(index).add(report.answers.at(index));
  }
  // Until the site knows of a drain, it may begin an answer that it has not reported.
  metrics_.web_answers_under_way.set(std::int64_t{report.answers_under_way} +
                                     (report.knows_of_drain ? 0 : 1));
  metrics_.browser_watchers.set(report.watchers);
  metrics_.site_viewers.set(report.viewers);

  NodeState state{.health = metrics_.health(),
                  .overload = static_cast<Overload::Level>(metrics_.overload.value()),
                  .metrics = report.wants_metrics ? metrics_text(metrics_) : ""};
  for (const Load& load : metrics_.saturation.saturated()) {
    state.saturated.push_back(load.name);
  }
  const std::lock_guard lock(mutex_);
  loads_ = std::move(report.loads);
  for (const std::string& bulletin : report.bulletins) {
    if (std::string lines = site_lines_of(bulletin);
        !lines.empty() && outgoing_.size() < UsageCounts::most_bulletins) {
      outgoing_.push_back(std::move(lines));
    }
  }
  for (; !incoming_.empty() && state.bulletins.size() < UsageCounts::most_bulletins;
       incoming_.pop_front()) {
    state.bulletins.push_back(std::move(incoming_.front()));
  }
  return state;
}

void SiteStatus::forget() { answer({.knows_of_drain = true}); }

void SiteStatus::add_loads_to(std::vector<Load>& loads) const {
  const auto bounded = [](std::int64_t count) {
    return std::clamp<std::int64_t>(count, 0, std::int64_t{1} << 48);
  };
  const std::lock_guard lock(mutex_);
  for (Load& load : loads) {
    const auto site = std::ranges::find(loads_, load.name, &Load::name);
    if (site == loads_.end()) {
      continue;
    }
    if (site->is_saturated && !std::exchange(load.is_saturated, true)) {
      load.address = printable(site->address.substr(0, 64));
      load.player.clear();
    }
    load.waiting += bounded(site->waiting);
    load.running += bounded(site->running);
    load.abandoned += bounded(site->abandoned);
    load.longest_wait = std::max(load.longest_wait, site->longest_wait);
  }
}

std::vector<std::string> SiteStatus::take_bulletins() {
  const std::lock_guard lock(mutex_);
  return std::exchange(outgoing_, {});
}

void SiteStatus::pass_on(HeardBulletin bulletin) {
  constexpr std::size_t most_waiting = 64;
  const std::lock_guard lock(mutex_);
  if (incoming_.size() == most_waiting) {
    incoming_.pop_front();
  }
  incoming_.push_back(std::move(bulletin));
}

}  // namespace gloam::daemon
