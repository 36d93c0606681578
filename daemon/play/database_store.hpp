#pragma once

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/base/metrics/metrics.hpp"
#include "daemon/base/scheduling/workers.hpp"
#include "daemon/play/game_store.hpp"
#include "daemon/play/journal.hpp"
#include "daemon/play/node.hpp"

namespace gloam::daemon {

/// A game in PostgreSQL, written under a lease.
class DatabaseStore : public GameStore {
 public:
  DatabaseStore(const Workers& workers, Journal& journal, Node& node, Metrics& metrics,
                const GuestUpkeep& guests, sql::Lease lease)
      : journal_(journal),
        node_(node),
        workers_(workers),
        lease_(lease),
        retry_timer_(workers.loop()),
        metrics_(metrics),
        guests_(guests) {}

  bool is_unreachable() const override { return node_.is_database_unreachable(); }
  void append(std::uint32_t first_event, const protocol::Log& events, Appended done) override;
  void note_progress(std::uint32_t shown_events, const protocol::Fields& status) override;
  void note_milestone(std::uint32_t number, const protocol::Fields& milestone) override;
  void keep_options(const protocol::Fields& options, Written done) override;
  void keep_save(const GuestSave& save, Written done) override;
  void end(const protocol::Ending& ending, Written done) override;
  std::string receipt() const override { return receipt_; }
  void release(Written done) override;

 private:
  void keep_trying(const std::function<bool(sql::Connection&)>& write, const Written& done);

  Journal& journal_;
  Node& node_;
  Workers workers_;
  sql::Lease lease_;
  std::vector<sql::Progress> latest_progress_;
  std::string receipt_;
  Timer retry_timer_;
  Metrics& metrics_;
  const GuestUpkeep& guests_;
  /// When the keys that await their screen arrived, and the log's length including them.
  std::optional<std::chrono::steady_clock::time_point> keys_taken_at_;
  std::size_t events_with_keys_ = 0;
  std::int64_t write_count_ = 0;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
