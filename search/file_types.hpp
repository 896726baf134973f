#pragma once

#include <array>
#include <string_view>

namespace joyride::search {

struct FileType {
  std::string_view name;
  std::string_view glob;
};

/// The names are ripgrep's.
constexpr auto file_types = std::to_array<FileType>({
    {"asm", "*.{s,S,asm}"},
    {"c", "*.{[chH],[chH].in,cats}"},
    {"cmake", "{CMakeLists.txt,*.cmake}"},
    {"cpp", "*.{{cc,hh,[ch]pp,[ch]xx,[ChH]}{,.in},inl}"},
    {"cs", "*.cs"},
    {"csharp", "*.cs"},
    {"css", "*.{css,scss}"},
    {"csv", "*.csv"},
    {"dart", "*.dart"},
    {"docker", "*Dockerfile*"},
    {"elixir", "*.{ex,exs,eex,heex}"},
    {"erlang", "*.{erl,hrl}"},
    {"go", "*.go"},
    {"h", "*.{h,hh,hpp}"},
    {"haskell", "*.{hs,lhs,hsc,c2hs,cpphs}"},
    {"html", "*.{html,htm,ejs}"},
    {"java", "*.{java,jsp,jspx,properties}"},
    {"js", "*.{js,jsx,cjs,mjs,vue}"},
    {"json", "{*.json,composer.lock}"},
    {"kotlin", "*.{kt,kts}"},
    {"lua", "*.lua"},
    {"make", "{{[Mm],[Gg][Nn][Uu]m}akefile{,.am,.in},*.{mk,mak}}"},
    {"markdown", "*.{md,mdx,markdown,mdown,mkdn}"},
    {"md", "*.{md,mdx,markdown,mdown,mkdn}"},
    {"nix", "*.nix"},
    {"objc", "*.[mh]"},
    {"ocaml", "*.ml{,i,l,y}"},
    {"perl", "*.{pl,pm,t,perl,PL,plh,plx}"},
    {"php", "*.{php,php[3-8],phtml}"},
    {"protobuf", "*.proto"},
    {"py", "*.{py,pyi}"},
    {"python", "*.{py,pyi}"},
    {"r", "*.{r,R,Rmd,Rnw}"},
    {"rst", "*.rst"},
    {"ruby", "{*.{rb,rbw,gemspec},Gemfile,Rakefile,config.ru,.irbrc}"},
    {"rust", "*.rs"},
    {"scala", "*.{scala,sbt}"},
    {"sh", "{*.{,ba,c,k,tc,z}sh,*.{ba,c,k,z}shrc,{,.}{,bash_,z}profile}"},
    {"sql", "*.{sql,psql}"},
    {"svelte", "*.svelte"},
    {"svg", "*.svg"},
    {"swift", "*.swift"},
    {"tex", "*.{tex,ltx,sty,cls,bib,dtx,ins}"},
    {"tf", "*.tf"},
    {"toml", "{*.toml,Cargo.lock}"},
    {"ts", "*.{ts,tsx,cts,mts}"},
    {"txt", "*.txt"},
    {"typescript", "*.{ts,tsx,cts,mts}"},
    {"vue", "*.vue"},
    {"xml", "*.{xml,xml.dist,xsd,xsl,xslt,xhtml,xjb,dtd,rng,sch}"},
    {"yaml", "*.{yaml,yml}"},
    {"zig", "*.zig"},
});

}  // namespace joyride::search
