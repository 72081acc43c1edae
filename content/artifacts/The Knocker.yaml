summary: The knocker from the door at the end of the world, which somehow came off.
tags:
  - debt
concept: It Is Always Heard
flaw: You Must Wait for the Answer
working: false
stunt:
  name: Anybody Home
  text: Once a session, knock on anything. Whoever is on the other side comes to open it.
per_session: 1
holder: Latch
text: |
  The Knocker is a brass ring in the mouth of a brass herring. It belongs on the green door at the top of [[The Doorstep]], and for thirty years it was the reason that [[Jink]] could not return the sun: he had been up there several times, he said, but there was no way to knock.

  The people of [[Latch]] found it in a snowdrift, with its pin drawn, wrapped in a handkerchief marked *J*.
