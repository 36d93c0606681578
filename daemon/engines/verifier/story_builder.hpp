#pragma once

#include "game/protocol/wire/messages.hpp"
#include "sql/store/games/stories.hpp"

namespace gloam::daemon {

/// Truncates the fields to a size that is fit to store, since no engine is trusted.
sql::Milestone milestone_from(const protocol::Fields& fields);

/// Gathers a game's story from the replies of the engine that replays it.
class StoryBuilder {
 public:
  /// Returns how many events to replay between two samples: one, unless the log is long.
  static std::uint32_t events_per_sample(std::size_t event_count);

  /// Makes a builder that takes no samples, so that the replay need not go in small steps.
  static StoryBuilder for_milestones_only();
  bool wants_samples() const { return wants_samples_; }

  void add_reply(const protocol::Reply& reply);
  /// Its samples are the first moment, the last, and the worst of each stretch of turns between.
  sql::Story story() const;

 private:
  void note_moment(const protocol::Fields& status);

  bool wants_samples_ = true;
  sql::Story story_;
  /// There is one for each turn that was seen, in order.
  std::vector<sql::Sample> moments_;
};

}  // namespace gloam::daemon
