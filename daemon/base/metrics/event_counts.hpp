#pragma once

#include <vector>

#include "daemon/base/metrics/instruments.hpp"
#include "daemon/base/system/log_events.hpp"

namespace gloam::daemon {

/// Counters that are driven by log events, so that the metrics and the log cannot disagree. All
/// their series exist from the start, and no event can add one.
class EventCounts {
 public:
  struct Series {
    /// The label's value, if the family has a label.
    std::string_view value;
    std::string_view event;
    /// Whether the event must have a field of the label's name and value.
    bool must_match = false;
    std::shared_ptr<Meter> count = std::make_shared<Meter>();
  };

  struct Family {
    std::string_view name;
    std::string_view help;
    std::string_view label;
    std::vector<Series> series;
  };

  EventCounts();

  void hear(std::string_view event, std::span<const LogField> fields);
  const std::vector<Family>& families() const { return families_; }

 private:
  void count_event(std::string_view name, std::string_view help, std::string_view event);
  void count_by_field(std::string_view name, std::string_view help, std::string_view event,
                      std::string_view field, std::initializer_list<std::string_view> values);

  std::vector<Family> families_;
};

}  // namespace gloam::daemon
