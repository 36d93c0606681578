#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "daemon/server/lane_sizes.hpp"
#include "daemon/viewing/recordings/recording_chunks.hpp"
#include "daemon/viewing/replay/recording_source.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "tests/web_scoreboard/staged_guests.hpp"
#include "web-scoreboard/replay/replay_session.hpp"
#include "web-scoreboard/screens/screen_patch.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;
using nlohmann::json;
using namespace std::chrono_literals;

/// What a page would hold, as it reads a recording's socket.
struct RecordingReader {
  explicit RecordingReader(const Server& server, const std::string& target = "1")
      : socket(server.web_port(), "/socket/recordings/" + target) {
    REQUIRE(socket.status() == 101);
    length = read().at("outline").at("length");
  }

  const json& read() {
    const auto message = socket.receive();
    REQUIRE(message);
    last = json::parse(*message);
    if (last.at("screen").at("rows") != lines.size()) {
      lines.clear();
    }
    lines.update(last.at("screen").at("lines"));
    shown.push_back(last.at("scene").at("step"));
    return last;
  }

  /// Sends the request, and reads until it is heard and the recording is still. Returns the frame.
  int order(const std::string& message) {
    socket.send_text(message);
    ++sent;
    while (last.at("heard") != sent || last.at("controls").at("playing") == true ||
           last.at("controls").at("step") != shown.back()) {
      read();
    }
    return shown.back();
  }

  std::string reason_after(const std::string& message) {
    socket.send_text(message);
    while (socket.receive()) {
    }
    return socket.close_reason();
  }

  WebSocket socket;
  int length = 0;
  int sent = 0;
  json last;
  json lines = json::object();
  std::vector<int> shown;
};

json lines_of_screen(const TimedScreen& timed) {
  return web::screen_patch(protocol::Screen({0, 0}), timed.screen).at("lines");
}

std::string ttyrec_record(int second, std::string_view bytes) {
  protocol::Writer out;
  out.word(second);
  out.word(0);
  out.word(static_cast<std::uint32_t>(bytes.size()));
  out.raw(bytes);
  return out.take();
}

}  // namespace

TEST_CASE_METHOD(StagedGuests, "a recording seeks across chunks and sizes") {
  std::vector<TimedScreen> screens = numbered_screens(2100, 1ms);
  screens.push_back({3s, numbered_screens(50, {}, {200, 60}).back().screen});
  screens.push_back({4s, numbered_screens(1, {}, {20, 5}).back().screen});
  record(screens);
  start();
  RecordingReader reader(*server, "1?step=1500");
  CHECK(reader.length == 2101);
  CHECK(reader.lines == lines_of_screen(screens[1500]));
  const int second_reel = sql::chunks_of(database, 1).front().frame_count;
  for (const int frame : {1499, second_reel - 1, second_reel, 2100, 0, 2101, 2099, 2099}) {
    CAPTURE(frame);
    CHECK(reader.order(fmt::format("seek {}", frame)) == frame);
    CHECK(reader.lines == lines_of_screen(screens[frame]));
    CHECK(reader.last.at("scene").at("milliseconds") == screens[frame].time.count());
  }
  CHECK(reader.order("seek 999999999") == 2101);
  reader.order("speed 6");
  reader.shown.clear();
  CHECK(reader.order("play") == 2101);
  CHECK(std::ranges::min(reader.shown) < 2101);
  CHECK(reader.lines == lines_of_screen(screens.back()));
}

TEST_CASE_METHOD(StagedGuests, "a playing recording shows the frame before each pause") {
  std::vector<TimedScreen> screens = numbered_screens(4, 1ms);
  screens.back().time = 500ms;
  record(screens);
  start();
  RecordingReader reader(*server);
  CHECK(reader.order("play") == 3);
  CHECK_THAT(reader.shown, Catch::VectorContains(2));
}

TEST_CASE_METHOD(StagedGuests, "an open recording gives no more of a player who turns private") {
  record(numbered_screens(2500, 1ms));
  start();
  RecordingReader reader(*server);
  refuse_watchers();
  CHECK_THAT(reader.reason_after("seek 2499"), Contains("does not want to be watched"));
}

TEST_CASE_METHOD(StagedGuests, "a recording's socket closes with its reason") {
  record(numbered_screens(2500, 1ms));
  start();
  CHECK_THAT(RecordingReader(*server).reason_after("turn 5"),
             Contains("play, pause, seek or speed"));
  CHECK_THAT(RecordingReader(*server).reason_after("speed 7"), Contains("from -2 to 6"));
  CHECK(WebSocket(server->web_port(), "/socket/recordings/1?step=-1").status() == 400);

  RecordingReader outrun(*server);
  RecordingReader misled(*server);
  const sql::RecordingChunk last = sql::chunks_of(database, 1).back();
  database.run("delete from guest_reels where number > 0");
  CHECK_THAT(outrun.reason_after("seek 2499"), Contains("made room for newer ones"));
  protocol::Writer rubbish;
  for (int frame = 0; frame < last.frame_count; ++frame) {
    rubbish.number(0);
    rubbish.text("\xff\xff\xff");
  }
  sql::save_chunk(database, 1, daemon::compressed({last.number, last.frame_count, rubbish.take()}));
  CHECK_THAT(misled.reason_after("seek 2499"), Contains("damaged"));
  CHECK(RecordingReader(*server).order("seek 5") == 5);
}

TEST_CASE_METHOD(StagedGuests, "recordings past the viewers' limit get 429 until one closes") {
  record(numbered_screens(2, 1ms));
  start({"--set", "limits.web_viewers=1"});
  {
    const RecordingReader first(*server);
    CHECK(WebSocket(server->web_port(), "/socket/recordings/1").status() == 429);
    CHECK(server->get("/recordings/1/vacancy").status == 429);
    CHECK(server->get("/recordings/1").status == 200);
  }
  REQUIRE(eventually([&] { return server->get("/recordings/1/vacancy").status == 200; }));
  CHECK(RecordingReader(*server).length == 1);
}

TEST_CASE_METHOD(StagedGuests, "a recording that has played to its end rests and frees its place") {
  struct FakeSocket : web::Socket {
    void send_text(std::string text) override { reports.push_back(json::parse(text)); }
    void send_binary(std::string /*bytes*/) override { FAIL("a recording sends only text"); }
    std::size_t backlog() const override { return reports.size(); }
    void close(std::string_view text) override {
      reason = text;
      loop.stop();
    }
    daemon::Loop loop;
    std::vector<json> reports;
    std::string reason;
  } line;
  const std::int64_t id = record(numbered_screens(5, 50ms));
  daemon::Scheduler scheduler(daemon::Scheduler::connecting_to(cluster.url()),
                              daemon::lane_sizes());
  const auto working = scheduler.start();
  daemon::Limiter limiter({.viewers = 1});
  const auto take_place = [&] { return limiter.admit_viewer({}, daemon::Limiter::Viewing::extra); };
  web::ReplaySession session(
      line.loop, line,
      std::make_unique<daemon::RecordingSource>(
          daemon::Workers(line.loop, scheduler),
          daemon::playable_recording(database, sql::find_guest_recording(database, id).value()), 0),
      take_place(), {.paused = 1ms});
  session.on_message("play", true);
  daemon::Timer deadline(line.loop);
  deadline.start(1min, [&] { line.loop.stop(); });
  line.loop.run();
  CHECK(line.reason == "resting");
  CHECK_NOTHROW(take_place());
  // The page never took the first report, so no other was queued.
  CHECK(line.reports.size() == 1);
}

TEST_CASE_METHOD(StagedGuests, "ttyplay plays a downloaded recording to its last screen") {
  std::vector<TimedScreen> screens = numbered_screens(2100, 1ms);
  screens.push_back(screens.back());
  record(screens);
  start();
  const Fetched file = server->get(link_called(page("/recordings/1"), "Download as ttyrec"));
  CHECK(file.header("content-disposition") == "attachment; filename=\"nethack-1.ttyrec\"");
  Client ttyplay({"ttyplay", "-n", server->scratch().write("game.ttyrec", file.body)});
  CHECK(ttyplay.await_exit() == 0);
  CHECK_THAT(ttyplay.screen(), Contains("<frame 2099>") && !Contains("<frame 2098>"));
  CHECK_THAT(ttyplay.transcript(), !Contains("fread"));
}

TEST_CASE_METHOD(StagedGuests, "an imported recording is sent as it came and a broken one is cut") {
  std::string ttyrec;
  for (int second = 0; second < 3000; ++second) {
    ttyrec += ttyrec_record(second, fmt::format("\x1b[H{:<1000}", second));
  }
  import_ttyrec(ttyrec);
  start();
  const std::string target = "/recordings/1/replay.ttyrec";
  const Fetched chunked = server->get(target);
  CHECK(chunked.header("transfer-encoding") == "chunked");
  CHECK((chunked.body == ttyrec));
  const Fetched plain = server->get(target, {"--http1.0", "--header", "Connection: keep-alive"});
  CHECK(plain.header("transfer-encoding").empty());
  CHECK((plain.body == ttyrec));
  const Fetched head = server->get(target, {"--head"});
  CHECK(head.status == 200);
  CHECK(head.header("content-length").empty());

  const std::string address = fmt::format("http://127.0.0.1:{}{}", server->web_port(), target);
  const Words curl{"curl", "--silent", "--noproxy", "*", address};
  CHECK((run(curl + Words{address}).output == ttyrec + ttyrec));
  database.run("update guest_ttyrecs set bytes = 'rubbish' where number = 2");
  constexpr int partial_file = 18;
  CHECK(run(curl).status == partial_file);
}

TEST_CASE_METHOD(StagedGuests, "an imported recording needs an export's place to be first played") {
  const std::string ttyrec = ttyrec_record(7, "first") + ttyrec_record(9, "\x1b[40;100Hfar");
  import_ttyrec(ttyrec);
  import_ttyrec(ttyrec);
  import_ttyrec(ttyrec_record(0, std::string(64 * daemon::ttyrec_part_bytes, ' ')));
  // Only a node that hosts a guest game has a sandbox to play it in.
  const Scratch scratch;
  start({"--set", "limits.web_exports=1", "--config",
         scratch.write("gloam.toml", "[guests.games.nethack]\nrecorded = false\n")});
  RecordingReader reader(*server);
  CHECK(reader.order("seek 99") == reader.length);
  CHECK_THAT(reader.lines.at("0").dump(), Contains("first"));
  CHECK_THAT(reader.lines.at("39").dump(), Contains("far"));
  CHECK(reader.last.at("scene").at("milliseconds") == 2000);
  {
    const Process slow(
        {"curl", "--silent", "--noproxy", "*", "--no-buffer", "--limit-rate", "100k",
         fmt::format("http://127.0.0.1:{}/recordings/3/replay.ttyrec", server->web_port())});
    REQUIRE(eventually([&] { return !slow.output().empty(); }));
    CHECK(server->get("/recordings/1/replay.ttyrec").status == 429);
    CHECK(server->get("/recordings/2/vacancy").status == 429);
    CHECK(WebSocket(server->web_port(), "/socket/recordings/2").status() == 429);
    CHECK(RecordingReader(*server).length == reader.length);
  }
  REQUIRE(eventually([&] { return server->get("/recordings/2/vacancy").status == 200; }));
  database.run("update guest_ttyrecs set bytes = 'rubbish' where sitting_id = 2");
  WebSocket broken(server->web_port(), "/socket/recordings/2");
  CHECK_FALSE(broken.receive());
  CHECK_THAT(broken.close_reason(), Contains("not valid zstd"));
}

}  // namespace gloam::test
