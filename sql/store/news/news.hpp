#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::sql {

/// Something that is announced in the lobby, to webhooks and on IRC. It is of a game or a
/// tournament.
struct NewsItem {
  static NewsItem from(const Notice& notice);

  std::int64_t id = 0;
  std::int64_t game_id = 0;
  std::string player;
  std::string tournament;
  /// Printable ASCII, in which a player may have chosen some words.
  std::string text;
};

// These three alone decide what is news. Nothing of a bot's, an unranked, a private or a withheld
// game ever is. In a transaction, call them after the feeds and before the ledger.

/// Announces a game that has just been verified, if it is a win or a notable death.
void announce_result(Connection& database, std::int64_t game_id);

/// Announces the notable milestones that these games have just reached.
void announce_milestones(Connection& database, const std::vector<std::int64_t>& game_ids);

void announce_tournament(Connection& database, const std::string& name, const std::string& text);

/// A webhook or a channel, as one node tells it.
struct NewsDelivery {
  std::string endpoint;
  std::int64_t node_id = 0;
};

/// Returns whether this node is the one to tell the endpoint, which it becomes if no live node is.
/// A new endpoint is told only what comes from now on.
bool hold_delivery(Connection& database, const NewsDelivery& delivery);

/// Returns the first item of the last day that the endpoint has not been told, unless it is to
/// wait.
std::optional<NewsItem> next_to_deliver(Connection& database, const NewsDelivery& delivery);

/// Records that the endpoint has had the items up to `last_id`, and is to be left alone for a time.
void note_delivery(Connection& database, const NewsDelivery& delivery, std::int64_t last_id,
                   std::chrono::milliseconds pause);

/// Lets another node take the endpoint, if this one has it.
void release_delivery(Connection& database, const NewsDelivery& delivery);

}  // namespace gloam::sql
