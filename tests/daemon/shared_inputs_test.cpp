#include "daemon/guests/folders/shared_inputs.hpp"

#include <catch2/catch.hpp>

namespace gloam::daemon {

TEST_CASE("two games' changes to a shared file are both kept") {
  const std::string given = "3.6.6 50 ada\n3.6.6 10 bob\n";
  CHECK(merged_file(given, given, "anything") == "anything");
  CHECK(merged_file("3.6.6 50 ada\n3.6.6 20 cy\n3.6.6 10 bob\n", given,
                    "3.6.6 50 ada\n3.6.6 30 bob\n") == "3.6.6 50 ada\n3.6.6 30 bob\n3.6.6 20 cy\n");
  CHECK(merged_file("v=0.28:sc=5:name=a\n", "", "v=0.28:sc=70:name=b\n") ==
        "v=0.28:sc=70:name=b\nv=0.28:sc=5:name=a\n");
  CHECK(merged_file("was here\n", "", "me too\n") == "was here\nme too\n");
  const std::string binary("\0\1\n", 3);
  CHECK(merged_file(binary, "", binary + binary) == binary);
}

}  // namespace gloam::daemon
