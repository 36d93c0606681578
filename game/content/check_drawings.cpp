#include <cstdio>
#include <fstream>
#include <sstream>

#include "game/content/drafts/draft.hpp"

namespace gloam::content {
namespace {

std::string text_of(const std::string& file) {
  const std::ifstream in{file, std::ios::binary};
  if (!in) {
    throw DraftError{file, 1, "it cannot be read"};
  }
  std::ostringstream text;
  text << in.rdbuf();
  return text.str();
}

/// Reports every file that is wrong, and writes the tables only if none is.
bool check_and_write(const std::string& tables, std::span<char*> files) {
  std::vector<Draft> drafts;
  for (const char* file : files) {
    try {
      Draft draft = read_draft(file, text_of(file));
      check_draft(draft);
      drafts.push_back(std::move(draft));
    } catch (const DraftError& error) {
      std::fprintf(stderr, "%s\n", error.what());
    }
  }
  check_distinct(drafts);
  if (drafts.size() < files.size()) {
    return false;
  }
  std::ofstream out{tables, std::ios::binary};
  if (!(out << tables_of(drafts)).flush()) {
    throw DraftError{tables, 1, "it cannot be written"};
  }
  return true;
}

}  // namespace

}  // namespace gloam::content

int main(int count, char** arguments) {
  if (count < 3 || !std::string_view{arguments[1]}.ends_with(".inc")) {
    std::fputs("Usage: check-drawings TABLES.inc DRAWING.txt...\n", stderr);
    return 2;
  }
  try {
    return gloam::content::check_and_write(arguments[1], {arguments + 2, arguments + count}) ? 0
                                                                                             : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
