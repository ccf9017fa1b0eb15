<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.solo_desktop.app</id>
  <name>Solo Desktop</name>
  <summary>Share todos and scratchpads with your coding agents</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Solo Desktop keeps a project's todos and Markdown scratchpads in one local database.
      You work on them in a window, and your coding agents work on them over the Model Context
      Protocol, with the window open or closed.
    </p>
  </description>
  <launchable type="desktop-id">solo-desktop.desktop</launchable>
  <provides>
    <binary>solo-desktop</binary>
    <mediatype>x-scheme-handler/solo-desktop</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
</component>
