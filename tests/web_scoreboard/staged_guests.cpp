#include "tests/web_scoreboard/staged_guests.hpp"

#include <fmt/core.h>

#include "daemon/guests/results/result_line.hpp"
#include "daemon/viewing/recordings/recording.hpp"
#include "daemon/viewing/recordings/recording_chunks.hpp"
#include "game/protocol/replay/compression.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "sql/store/guests/guest_games.hpp"

namespace gloam::test {

std::vector<TimedScreen> numbered_screens(int count, std::chrono::milliseconds apart,
                                          protocol::Size size) {
  std::vector<TimedScreen> screens;
  for (int number = 0; number < count; ++number) {
    protocol::Screen screen(size);
    screen.write(number % 7, number % size.rows, fmt::format("<frame {}>", number),
                 {.foreground = static_cast<protocol::Colour>(1 + number % 7)});
    screens.push_back({number * apart, std::move(screen)});
  }
  return screens;
}

std::string StagedResult::line() const {
  return fmt::format(
      "version=3.6.6\tpoints={}\tdeathlev=3\trole=Val\trace=Hum\tgender=Fem\talign=Law\tname={}\t"
      "death={}\tturns=1234\tstarttime={}\tendtime={}\tflags={}\n",
      score, player, death, ended_at - 1000, ended_at, flags);
}

StagedGuests::StagedGuests() {
  account("ada");
  sql::announce_guest_game(database, {"nethack", "NetHack", "xlogfile", true}, "OPTIONS=color\n");
  sql::announce_guest_game(database, {"crawl", "Crawl", "crawl", true}, "");
  sql::announce_guest_game(database, {"angband", "Angband", "", false}, "");
}

std::int64_t StagedGuests::report(const StagedResult& result, const std::string& game) {
  const daemon::ResultLine line("xlogfile", result.line());
  const auto owner = sql::find_account(database, result.player);
  const sql::ReportedLine reported{line.text(), line.result(),
                                   owner ? std::optional(owner->id) : std::nullopt, result.dump};
  sql::Transaction transaction(database);
  sql::add_guest_results(database, game, {&reported, 1});
  transaction.commit();
  return database.run("select max(id) as id from guest_results").front().number("id");
}

std::int64_t StagedGuests::record(const std::vector<TimedScreen>& screens, double started_at,
                                  const std::string& player, const std::string& game) {
  const sql::Rows added = database.run(R"(
    insert into guest_sittings (account_id, game, started_at, ended_at)
    values ($1, $2, to_timestamp($3), to_timestamp($3 + 100)) returning id)",
                                       {account(player).id, game, std::to_string(started_at)});
  const std::int64_t id = added.front().number("id");
  daemon::ChunkWriter writer;
  protocol::Screen before;
  for (const auto& [time, screen] : screens) {
    writer.add(time, screen, protocol::encode_difference(before, screen));
    before = screen;
  }
  for (const sql::RecordingChunk& chunk : writer.take(true)) {
    sql::save_chunk(database, id, daemon::compressed(chunk));
  }
  return id;
}

std::int64_t StagedGuests::import_ttyrec(const std::string& ttyrec) {
  const sql::Rows added = database.run(R"(
    insert into guest_sittings (account_id, game, ended_at, imported_as)
    values ($1, 'nethack', now(), gen_random_uuid()) returning id)",
                                       {account("ada").id});
  const std::int64_t id = added.front().number("id");
  int number = 0;
  for (std::size_t start = 0; start < ttyrec.size(); start += daemon::ttyrec_part_bytes) {
    const std::string part = protocol::compress(ttyrec.substr(start, daemon::ttyrec_part_bytes));
    database.run("insert into guest_ttyrecs (sitting_id, number, bytes) values ($1, $2, $3)",
                 {id, number++, sql::Binary{part}});
  }
  return id;
}

void StagedGuests::refuse_watchers() {
  sql::Account ada = account("ada");
  ada.refuses_watchers = true;
  sql::save_flags(database, ada);
}

}  // namespace gloam::test
