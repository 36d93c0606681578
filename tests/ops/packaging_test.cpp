#include <catch2/catch.hpp>

#include <regex>
#include <set>

#include "daemon/base/system/text.hpp"
#include "ops/cli/settings/default_paths.hpp"
#include "ops/cli/settings/setting_text.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/process.hpp"

namespace gloam::ops {
namespace {

using test::operator+;

std::vector<std::string> subcommands_of(const test::Words& command) {
  const test::Scratch scratch;
  const test::Ran help =
      test::run(test::Words{"env", "XDG_DATA_HOME=" + scratch / "", test::gloam_program()} +
                command + test::Words{"--help"});
  REQUIRE(help.status == 0);
  std::vector<std::string> names;
  bool is_in_list = false;
  for (const std::string& line : daemon::lines_of(help.output)) {
    if (is_in_list && line.starts_with("  ") && line.size() > 2 && line[2] != ' ') {
      names.push_back(line.substr(2, line.find_first_of(" ,", 2) - 2));
    }
    is_in_list = line == "Subcommands:" || (is_in_list && line.starts_with(' '));
  }
  return names;
}

/// Returns commands such as `serve` and `user add`.
std::vector<std::string> every_gloam_command() {
  std::vector<std::string> commands;
  for (const std::string& name : subcommands_of({})) {
    const auto verbs = subcommands_of({name});
    if (verbs.empty()) {
      commands.push_back(name);
    }
    std::ranges::transform(verbs, std::back_inserter(commands),
                           [&](const std::string& verb) { return (name + ' ').append(verb); });
  }
  return commands;
}

}  // namespace

TEST_CASE("the manual page is well formed and has every command") {
  const auto page = test::source_folder() / "ops/packaging/gloam.1";
  const test::Ran lint = test::run({"mandoc", "-T", "lint", "-W", "warning", page});
  CHECK(lint.status == 0);
  CHECK_THAT(lint.output, Catch::Equals(""));

  const std::string text = test::contents_of(page);
  const auto commands = every_gloam_command();
  REQUIRE(std::ranges::count(commands, "user add") == 1);
  for (const std::string& command : commands) {
    INFO("ops/packaging/gloam.1 needs an item for: gloam " << command);
    CHECK(std::regex_search(text, std::regex("\\.It Cm " + command + "\\s")));
  }
}

TEST_CASE("a mistyped or missing command is answered with one that would do") {
  const auto complaint = [](const test::Words& words) {
    const test::Ran ran = test::run(test::Words{test::gloam_program()} + words);
    CHECK(ran.status == 2);
    return ran.errors;
  };
  CHECK_THAT(complaint({"stauts"}), Catch::Contains("'stauts'; the nearest is status"));
  CHECK_THAT(complaint({"engine", "lsit"}), Catch::Contains("'lsit'; the nearest is list"));
  CHECK_THAT(complaint({"engine"}), Catch::Contains("engine needs one of: add, "));
  CHECK_THAT(complaint({"status", "--jsno"}), Catch::Contains("--jsno"));
}

TEST_CASE("the example settings are complete and are the defaults") {
  const test::Scratch scratch;
  const auto example = test::source_folder() / "ops/examples/gloam.toml";
  std::string uncommented;
  std::string section;
  std::set<std::string> named;
  for (std::string line : daemon::lines_of(test::contents_of(example))) {
    if (line.starts_with('[')) {
      section = line.substr(1, line.size() - 2) + '.';
    } else if (line.starts_with('#') && !line.starts_with("##")) {
      line.erase(0, 1);
      named.insert(section + line.substr(0, line.find(' ')));
    }
    uncommented += line + '\n';
  }

  const Settings defaults;
  REQUIRE(setting_text(defaults, "limits.connections") == "4096");
  for (const std::string& file : {example.string(), scratch.write("all.toml", uncommented)}) {
    const Settings loaded = load_settings({.data_folder = scratch / "", .config_file = file});
    for (const std::string_view name : setting_names()) {
      INFO(name << " in " << file);
      CHECK(named.contains(std::string(name)));
      CHECK(setting_text(loaded, name) == setting_text(defaults, name));
    }
  }
}

TEST_CASE("the machine's settings are for the machine's data folder alone") {
  for (const char* const folder : {"/var/lib/gloam", "/var/lib/gloam/", "/var/lib/./gloam"}) {
    const auto files = default_settings_files(folder);
    REQUIRE(files.size() == 2);
    CHECK(files[0] == "/etc/gloam/gloam.toml");
    CHECK(files[1].lexically_normal() == "/var/lib/gloam/gloam.toml");
  }
  const auto files = default_settings_files("/var/lib/gloam-2");
  REQUIRE(files.size() == 1);
  CHECK(files[0] == "/var/lib/gloam-2/gloam.toml");
}

}  // namespace gloam::ops
