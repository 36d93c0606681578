#include "daemon/guests/results/result_line.hpp"

#include <catch2/catch.hpp>

namespace gloam::daemon {
namespace {

const std::string nethack_343_line =
    "version=3.4.3:points=8408:deathdnum=2:deathlev=7:maxlvl=7:hp=-2:maxhp=63:deaths=1:"
    "deathdate=20080326:birthdate=20080324:uid=5:role=Wiz:race=Hum:gender=Mal:align=Neu:name=ada:"
    "death=killed by a soldier ant:conduct=0xf80:turns=4659:achieve=0x0:realtime=10690:"
    "starttime=1206392007:endtime=1206504538:gender0=Mal:align0=Neu";

const std::string nethack_366_line =
    "version=3.6.6\tpoints=52\tdeathdnum=0\tdeathlev=2\tmaxlvl=2\thp=0\tmaxhp=16\tdeaths=1\t"
    "deathdate=20231114\tbirthdate=20231114\tuid=5\trole=Val\trace=Dwa\tgender=Fem\talign=Law\t"
    "name=Ada\tdeath=killed by a dog called a:b/c\twhile=sleeping\tconduct=0xfff\tturns=301\t"
    "achieve=0x0\trealtime=90\tstarttime=1700000000\tendtime=1700000090\tgender0=Fem\talign0=Law\t"
    "flags=0x4";

const std::string crawl_028_line =
    "v=0.28.0:vlong=0.28.0:lv=0.1:name=Ada:race=Minotaur:cls=Berserker:char=MiBe:xl=3:"
    "place=D::2:br=D:lvl=2:absdepth=2:hp=-1:mhp=33:start=20230031235950S:dur=130:turn=1200:"
    "sc=86:ktyp=mon:killer=Sigmund:end=20231101000200S:tmsg=slain by Sigmund:: alas::::";

std::string with_field(std::string line, const std::string& from, const std::string& to) {
  return line.replace(line.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("a line of NetHack 3.4.3 is split at colons") {
  const ResultLine line("xlogfile", nethack_343_line + "\r\n");
  const sql::GuestResult& result = line.result();
  CHECK(result.player == "ada");
  CHECK(result.character == "Wiz Hum Mal Neu");
  CHECK(result.fate == "killed by a soldier ant");
  CHECK(result.score == 8408);
  CHECK(result.turns == 4659);
  CHECK(result.ended_at == 1206504538);
  CHECK(line.text() == nethack_343_line + '\n');
}

TEST_CASE("a line of NetHack 3.6 is split at tabs alone") {
  ResultLine line("xlogfile", nethack_366_line);
  CHECK(line.result().version == "3.6.6");
  CHECK(line.result().fate == "killed by a dog called a:b/c, while sleeping");
  CHECK(line.result().is_scored);
  CHECK_FALSE(line.result().is_win);
  CHECK(line.values().at("starttime") == "1700000000");
  CHECK_FALSE(line.values().contains("death"));
  line.rename_player("bob");
  CHECK(line.text() == with_field(nethack_366_line, "name=Ada", "name=bob") + '\n');

  const auto changed = [](const std::string& from, const std::string& to) {
    return ResultLine("xlogfile", with_field(nethack_366_line, from, to)).result();
  };
  CHECK(changed("achieve=0x0", "achieve=0x1ff").is_win);
  CHECK(changed("achieve=0x0", "achieve=256").is_win);
  CHECK_FALSE(changed("flags=0x4", "flags=0x6").is_scored);
}

TEST_CASE("Crawl doubles its colons and counts months from zero") {
  const ResultLine line("crawl", crawl_028_line);
  CHECK(line.result().place == "D:2");
  CHECK(line.result().fate == "slain by Sigmund: alas::");
  CHECK(line.result().score == 86);
  CHECK(line.result().started_at == 1675209590);
  CHECK(line.values().at("start_stamp") == "20230131-235950");
  CHECK(line.values().at("end_stamp") == "20231201-000200");
  CHECK(line.text() == crawl_028_line + '\n');
  CHECK(ResultLine("crawl", with_field(crawl_028_line, "=mon", "=winning")).result().is_win);
  CHECK_FALSE(ResultLine("crawl", "wiz=1:" + crawl_028_line).result().is_scored);
}

TEST_CASE("a faulty result is refused with its fault") {
  using Catch::Contains;
  CHECK_THROWS_WITH(ResultLine("xlogfile", "3.6.6 52 0 2"), Contains("no name="));
  CHECK_THROWS_WITH(ResultLine("xlogfile", crawl_028_line), Contains("no points="));
  CHECK_THROWS_WITH(ResultLine("xlogfile", with_field(nethack_366_line, "=52", "=5x")),
                    Contains("its points is '5x'"));
  CHECK_THROWS_WITH(ResultLine("xlogfile", nethack_366_line + "\x1b[2J"), Contains("control"));
  CHECK_THROWS_WITH(ResultLine("xlogfile", nethack_366_line + std::string(20'000, 'x')),
                    Contains("16 KiB"));
  CHECK_THROWS_WITH(ResultLine("crawl", with_field(crawl_028_line, "end=202311", "end=202312")),
                    Contains("its end is '20231201000200S', which is no time"));
}

}  // namespace gloam::daemon
