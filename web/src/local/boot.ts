// Starts the one-file app. The language comes first, because some views word their labels when they are imported.

import { loadAsset } from "../assets.js";
import { loadLanguage } from "../language-choice.js";

void loadLanguage(loadAsset).then(() => import("./main.js"));
