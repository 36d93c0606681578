#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <thread>

#include "sql/connection/connection.hpp"
#include "tests/chaos/run/diary.hpp"
#include "tests/chaos/run/estate.hpp"
#include "tests/chaos/run/line.hpp"

namespace gloam::chaos {

/// A player on a thread of its own, who plays ranked games one after another and goes to either
/// node when its line drops or hangs. It peeps into the database for the seed, to foresee every
/// screen, and for its place after a reconnection.
class Bot {
 public:
  Bot(const Estate& estate, std::size_t number, std::uint32_t seed);

  /// It drops its line with its next keys under way.
  void cut_line() { ++cuts_due_; }
  /// It hurries to the end of its game, on the node of its own number, and stops.
  void finish() { is_finishing_ = true; }
  bool has_stopped() const { return has_stopped_; }
  /// How often it has seen the result of its keys.
  int answers() const { return answers_; }

  struct Testimony {
    std::vector<Diary> diaries;
    int reconnections = 0;
    /// Empty unless it could not finish.
    std::string trouble;
  };
  /// Stops it.
  Testimony testify();

 private:
  struct Game {
    Script script;
    Diary diary;
    std::size_t place = 0;
  };

  void play(const std::stop_token& stop);
  void sit(const std::stop_token& stop, Line& line);
  Game* recognise(const std::string& screen);
  bool play_burst(Line& line, Game& game);
  void await_receipt(Line& line, Game& game);
  static void note_sighting(Game& game, const std::string& screen);

  const Estate& estate_;
  std::size_t number_;
  std::string name_;
  Dice dice_;
  sql::Connection database_;
  /// By their world keys, since a database that lost a game could give its id to another.
  std::map<protocol::Bytes32, Game> games_;
  Milliseconds patience_{};
  int fruitless_sittings_ = 0;
  int reconnections_ = 0;
  bool has_finished_ = false;
  std::string last_screen_;
  std::string trouble_;
  std::atomic<int> cuts_due_ = 0;
  std::atomic<int> answers_ = 0;
  std::atomic<bool> is_finishing_ = false;
  std::atomic<bool> has_stopped_ = false;
  std::jthread thread_;
};

}  // namespace gloam::chaos
