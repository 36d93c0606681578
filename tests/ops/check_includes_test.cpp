#include <catch2/catch.hpp>

#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/process.hpp"

namespace gloam::ops {

TEST_CASE("the check of includes passes those along the arrows and no others") {
  const auto status_with = [](const std::string& file, const std::string& header) {
    const test::Scratch tree;
    tree.write(file, "#include " + header + "\n");
    return test::run({test::source_folder() / "ops/check-includes", tree / ""}).status;
  };
  CHECK(status_with("daemon/a.cpp", "\"sql/store/b.hpp\"") == 0);
  CHECK(status_with("game/ui/a.cpp", "\"game/rules/b.hpp\"") == 0);
  CHECK(status_with("sql/a.cpp", "\"daemon/b.hpp\"") == 1);
  CHECK(status_with("daemon/a.cpp", "\"game/rules/b.hpp\"") == 1);
  CHECK(status_with("ops/a.cpp", "<game/rules/b.hpp>") == 1);
  CHECK(status_with("game/rules/a.hpp", "\"../ui/b.hpp\"") == 1);
  CHECK(status_with("daemon/a.cpp", "<libpq-fe.h>") == 1);
  CHECK(status_with("daemon/lobby/a.cpp", "\"daemon/base/loop/b.hpp\"") == 0);
  CHECK(status_with("daemon/base/loop/a.cpp", "\"daemon/lobby/b.hpp\"") == 1);
  CHECK(status_with("daemon/play/a.cpp", "\"daemon/accounts/b.hpp\"") == 1);
  CHECK(status_with("daemon/new/a.cpp", "<string>") == 1);
}

TEST_CASE("the check of includes finds a circle of folders") {
  const test::Scratch tree;
  const auto check = [&] {
    return test::run({test::source_folder() / "ops/check-includes", tree / ""});
  };
  tree.write("sql/a/a.cpp", "#include \"sql/b/b.hpp\"\n");
  tree.write("sql/b/b.cpp", "#include \"sql/b/c/c.hpp\"\n");
  CHECK(check().status == 0);
  tree.write("sql/b/c/c.hpp", "#include \"sql/a/a.hpp\"\n");
  CHECK(check().status == 1);
  CHECK_THAT(check().output, Catch::Contains("sql/b/c"));
}

}  // namespace gloam::ops
