#include "daemon/engines/verifier/story_builder.hpp"

#include <algorithm>
#include <limits>

#include "daemon/engines/host/questions.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "game/protocol/wire/crypto.hpp"

namespace gloam::daemon {
namespace {

/// Clamps the number so that the product of two cannot overflow.
std::int64_t sane_number(const protocol::Fields& fields, std::string_view name) {
  return std::clamp<std::int64_t>(fields.number(name), 0, std::numeric_limits<std::int32_t>::max());
}

bool is_healthier(const sql::Sample& one, const sql::Sample& other) {
  return one.health * other.max_health > other.health * one.max_health;
}

/// Returns a line that is fit for a feed, or an empty one.
std::string feed_line_in(const std::string& hexadecimal) try {
  constexpr std::size_t most_bytes = 2048;
  std::string line = protocol::from_hex(hexadecimal).substr(0, most_bytes);
  std::ranges::replace_if(
      line, [](char each) { return (each < ' ' && each != '\t') || each > '~'; }, '?');
  return line;
} catch (const protocol::FormatError&) {
  return "";
}

/// The map only decorates the dump, so a bad map is dropped and the game is not rejected.
std::optional<protocol::Screen> last_map_from(std::string_view difference) {
  constexpr protocol::Size largest_map{160, 100};
  protocol::Screen map;
  try {
    protocol::apply_difference(map, difference);
  } catch (const protocol::FormatError&) {
    return std::nullopt;
  }
  const auto [columns, rows] = map.size();
  if (map.cells().empty() || columns > largest_map.columns || rows > largest_map.rows) {
    return std::nullopt;
  }
  return map;
}

}  // namespace

sql::Milestone milestone_from(const protocol::Fields& fields) {
  constexpr std::size_t most_kind_bytes = 32;
  constexpr std::size_t most_text_bytes = 200;
  return {.kind = fields.text("kind").substr(0, most_kind_bytes),
          .text = fields.text("text").substr(0, most_text_bytes),
          .turn = sane_number(fields, "turn"),
          .event = sane_number(fields, "event"),
          .line = feed_line_in(fields.text("line"))};
}

std::uint32_t StoryBuilder::events_per_sample(std::size_t event_count) {
  constexpr std::size_t most_looks = 4096;
  return std::min<std::size_t>(event_count / most_looks + 1, events_per_question);
}

StoryBuilder StoryBuilder::for_milestones_only() {
  StoryBuilder story_builder;
  story_builder.wants_samples_ = false;
  return story_builder;
}

void StoryBuilder::add_reply(const protocol::Reply& reply) {
  for (const protocol::Fields& milestone : reply.milestones) {
    if (story_.milestones.size() < sql::most_milestones) {
      story_.milestones.push_back(milestone_from(milestone));
    }
  }
  note_moment(reply.status);
  if (reply.ending && !reply.map.empty()) {
    story_.map = last_map_from(reply.map);
  }
}

void StoryBuilder::note_moment(const protocol::Fields& status) {
  const sql::Sample moment{sane_number(status, "turns"), sane_number(status, "health"),
                           sane_number(status, "max_health"), sane_number(status, "depth")};
  if (moment.max_health == 0) {
    return;
  }
  if (moments_.empty() || moment.turn > moments_.back().turn) {
    moments_.push_back(moment);
  } else if (moment.turn == moments_.back().turn) {
    moments_.back() = moment;
  }
}

sql::Story StoryBuilder::story() const {
  sql::Story story = story_;
  if (moments_.size() <= sql::most_samples) {
    story.samples = moments_;
    return story;
  }
  constexpr std::int64_t stretches = sql::most_samples - 2;
  std::int64_t open_stretch = -1;
  story.samples.push_back(moments_.front());
  for (const sql::Sample& moment : std::span(moments_).subspan(1, moments_.size() - 2)) {
    const std::int64_t stretch = moment.turn * stretches / moments_.back().turn;
    if (stretch != open_stretch) {
      open_stretch = stretch;
      story.samples.push_back(moment);
    } else if (is_healthier(story.samples.back(), moment)) {
      story.samples.back() = moment;
    }
  }
  story.samples.push_back(moments_.back());
  return story;
}

}  // namespace gloam::daemon
