#include <random>

#include "daemon/viewing/recordings/recording.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "tests/end_to_end/guest_games.hpp"
#include "tests/end_to_end/old_chroot.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;

struct OldRecordings : OldChroot {
  using OldChroot::OldChroot;

  const std::string place = "dgldir/userdata/Ada/ttyrec/";

  static std::string frame(std::uint32_t seconds, std::string_view bytes) {
    protocol::Writer out;
    out.word(seconds);
    out.word(500);
    out.word(static_cast<std::uint32_t>(bytes.size()));
    out.raw(bytes);
    return out.take();
  }

  /// Returns bytes that do not compress.
  static std::string noise(std::size_t size) {
    std::string bytes(size, '\0');
    std::ranges::generate(
        bytes, [engine = std::mt19937(size)]() mutable { return static_cast<char>(engine()); });
    return bytes;
  }

  sql::GuestRecordings listed() const {
    sql::Connection database = server.database();
    return sql::guest_recordings(database, {.account_id = id_of("ada")}, 100);
  }

  /// The latest recording comes first.
  Words downloads() const {
    sql::Connection database = server.database();
    Words all;
    for (const sql::GuestRecording& recording : listed()) {
      daemon::TtyrecReader reader(recording);
      all.emplace_back();
      for (std::string part; !(part = reader.next(database)).empty();) {
        all.back() += part;
      }
    }
    return all;
  }
};

}  // namespace

TEST_CASE_METHOD(OldRecordings, "recordings come whole out of any packing") {
  Words expected;
  std::uint32_t time = 1'600'000'000;
  for (const std::string packer : {"true", "gzip", "bzip2", "xz", "zstd"}) {
    time += 100;
    expected.insert(expected.begin(), frame(time, packer) + frame(time + 9, noise(1'200'000)));
    REQUIRE(run({packer, put(place + packer + ".ttyrec", expected.front())}).status == 0);
  }
  std::filesystem::remove(root + '/' + place + "zstd.ttyrec");
  CHECK(run_import().status == 0);
  CHECK((downloads() == expected));
  CHECK(listed().at(0).started_at == time);
  CHECK(listed().at(0).ended_at == time + 9);
}

TEST_CASE_METHOD(OldRecordings, "a recording that grows or is compressed stays one recording") {
  const std::string name = place + "2020-09-13.12:26:40.ttyrec";
  const std::string first = frame(1'600'000'000, "hello");
  const std::string whole = first + frame(1'600'000'001, "again");
  put(name, whole.substr(0, whole.size() - 2));
  CHECK(run_import().status == 0);
  CHECK(downloads() == Words{first});
  const std::string path = put(name, whole);
  CHECK_THAT(run_import().output, Contains("recordings: 0 added, 1 newer, 0 here already"));
  REQUIRE(run({"gzip", path}).status == 0);
  CHECK_THAT(run_import().output, Contains("recordings: 0 added, 0 newer, 1 here already"));
  CHECK(downloads() == Words{whole});
}

TEST_CASE("a room plays the same from recordings in CP437 and in UTF-8") {
  const SettingsFile settings(std::string(nethack_entry) +
                              GENERATE("charset = 'CP437'", "charset = 'UTF-8'"));
  const OldRecordings old(settings.with());
  const std::string room = "┌───┐\r\n│·@·│\r\n└───┘";
  old.put(old.place + "ibm.ttyrec",
          old.frame(100, "\xda\xc4\xc4\xc4\xbf\r\n\xb3\xfa@\xfa\xb3\r\n\xc0\xc4\xc4\xc4\xd9"));
  old.put(old.place + "utf8.ttyrec",
          old.frame(200, room.substr(0, 4)) + old.frame(200, room.substr(4)));
  REQUIRE(old.run_import().status == 0);
  for (const char* const keys : {"\r", "j\r"}) {
    Client viewer = old.server.lobby("play", {.locale = "C.UTF-8"});
    viewer.await("Look up").type("uada\r").await("other games").type("e").await("all recordings");
    viewer.type("a").await("Recordings of Ada").type(keys).await("┌───┐\n│·@·│\n└───┘");
  }
}

TEST_CASE_METHOD(OldRecordings, "files that are no ttyrecs are named") {
  const std::string sound = frame(1'600'000'000, noise(200'000));
  put(place + "text.ttyrec", "This is no recording at all.\n");
  put(place + "empty.ttyrec", "");
  put(place + "zeros.ttyrec", std::string(1200, '\0'));
  put(place + "torn.ttyrec", sound + "and then something else");
  put(place + "cut.ttyrec.gz", run({"gzip"}, sound).output.substr(0, 150'000));
  const Ran ran = run_import();
  CHECK(ran.status == 1);
  for (const char* const remark :
       {"text.ttyrec: not taken: it is not a ttyrec", "empty.ttyrec: not taken: it is empty",
        "zeros.ttyrec: not taken: it has no whole frame",
        "torn.ttyrec: not taken: it is damaged: no frame starts at byte 200012",
        "cut.ttyrec.gz: not taken: it cannot be unpacked"}) {
    CHECK_THAT(ran.output, Contains(remark));
  }
  CHECK(listed().empty());
}

TEST_CASE_METHOD(OldRecordings, "the newest recordings of all games share a player's quota") {
  const auto record = [&](const std::string& path, std::uint32_t time, std::size_t size) {
    put(path + ".ttyrec", frame(time, noise(size)));
  };
  const auto starts = [&] {
    std::vector<std::int64_t> times;
    for (const sql::GuestRecording& recording : listed()) {
      times.push_back(recording.started_at);
    }
    return times;
  };
  record(place + "huge", 5000, 1'100'000);
  record(place + "a", 3000, 400'000);
  record("dgldir/ttyrec/Ada/b", 2000, 400'000);
  record(place + "c", 1000, 400'000);
  const Words quota{"--set", "guests.recording_mib=1"};
  CHECK_THAT(run_import(quota).output,
             Contains("c.ttyrec: not taken: Ada's newer recordings fill") &&
                 Contains("huge.ttyrec: not taken: it alone is larger"));
  CHECK(starts() == std::vector<std::int64_t>{3000, 2000});
  record(place + "d", 4000, 400'000);
  run_import(quota);
  CHECK(starts() == std::vector<std::int64_t>{4000, 3000});
  CHECK(run_import().status == 0);
  CHECK(starts().size() == 5);
}

}  // namespace gloam::test
