# typed: strict
# frozen_string_literal: true

# The portable client. `make dist` fills in where the release is and its checksum.
class Skillvet < Formula
  desc "Scan agent skills, and install them from a vetted registry"
  homepage "@HOMEPAGE@"
  url "@SOURCE_URL@"
  sha256 "@SOURCE_SHA256@"
  license "Apache-2.0"

  depends_on "icu4c" => :build
  depends_on "make" => :build
  depends_on "pkgconf" => :build
  depends_on "curl"
  depends_on "jansson"
  depends_on "libarchive"
  depends_on "libgit2"
  depends_on "libpsl"
  depends_on "libsodium"
  depends_on "libyaml"
  depends_on :macos
  depends_on "md4c"
  depends_on "openssl@3"
  depends_on "sqlite"
  depends_on "tree-sitter"
  depends_on "utf8proc"
  depends_on "vectorscan"
  depends_on "yara"

  def install
    system "gmake", "install", "PREFIX=#{prefix}"
  end

  # Homebrew tests under Seatbelt, where a scan cannot confine its parsers again.
  test do
    assert_match "flow/secret-to-network", shell_output("#{bin}/skillvet explain")
  end
end
