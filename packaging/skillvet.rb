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
    system "gmake", "build/skillvet", "build/share"
    bin.install "build/skillvet"
    share.install Dir["build/share/*"]
    doc.install "README.md", "SECURITY.md", "docs"
  end

  test do
    (testpath/"notes/SKILL.md").write "---\nname: notes\ndescription: Takes notes.\n---\nSay hello.\n"
    assert_match '"verdict":"clean"', shell_output("#{bin}/skillvet scan --format json notes")
  end
end
