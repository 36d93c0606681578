#pragma once

#include <span>
#include <string>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// Text that only ever grows, by whole lines. docs/reference/feeds.md describes the lines.
struct Feed {
  std::string name;
};

inline Feed xlogfile_feed() { return {"xlogfile"}; }
inline Feed livelog_feed() { return {"livelog"}; }
/// It has the games of the xlogfile, with only the fields that NetHack's scoreboards know.
inline Feed nethack_style_feed() { return {"nethack.xlogfile"}; }
inline Feed guest_livelog_feed(const std::string& game) { return {"guests/" + game + "/livelog"}; }

// These two alone decide what is public. Each appends the lines that are due and not yet there, so
// it may be called at any time, by any node. In a transaction, call them last and in this order:
// every other publisher waits for the commit. Nothing of a withheld game is due.

/// Appends a ranked game to the xlogfile, once it is verified.
void publish_result(Connection& database, std::int64_t game_id);
/// Appends to the livelog, or to a guest game's own, the stored milestones of ranked games that are
/// in play or verified. Those of a player who refuses watchers wait for the verdict.
void publish_milestones(Connection& database, std::span<const std::int64_t> game_ids);

/// Returns the length in bytes.
std::int64_t feed_length(Connection& database, const Feed& feed);
/// Returns fewer than `count` bytes only at the feed's end. The offset does not affect the cost.
std::string read_feed(Connection& database, const Feed& feed, std::int64_t offset,
                      std::int64_t count);

}  // namespace gloam::sql
