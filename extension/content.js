// Content scripts cannot be modules. A module runs once, however often this is injected.
import(chrome.runtime.getURL("page/main.js")).then(() => true);
