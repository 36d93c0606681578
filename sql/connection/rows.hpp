#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

struct pg_result;

namespace gloam::sql {

/// One row of a result. A null reads as empty, 0 or false.
class Row {
 public:
  Row(std::shared_ptr<const pg_result> result, int index)
      : result_(std::move(result)), index_(index) {}

  std::string text(const char* column) const;
  std::int64_t number(const char* column) const;
  bool flag(const char* column) const;
  std::string bytes(const char* column) const;

 private:
  friend std::string encode_rows(const std::vector<Row>& rows);

  const char* value(const char* column) const;

  std::shared_ptr<const pg_result> result_;
  int index_;
};

using Rows = std::vector<Row>;

/// These carry one result's rows to another process.
std::string encode_rows(const Rows& rows);
Rows decode_rows(std::string_view bytes);

std::vector<std::int64_t> numbers_in(const Rows& rows, const char* column);

}  // namespace gloam::sql
