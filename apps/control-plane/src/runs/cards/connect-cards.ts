import { Injectable } from '@nestjs/common';
import { Lifecycle } from '#server';
import { Grants } from '../../connections/grants/grants.ts';
import { CardStore } from './card.store.ts';

/** Answers a user's Connect cards when they connect, which lets their paused flow runs go on. */
@Injectable()
export class ConnectCards {
  constructor(grants: Grants, cards: CardStore, lifecycle: Lifecycle) {
    grants.onConnected(({ project, connector, userId }) =>
      lifecycle.spawn('accept Connect cards', () =>
        cards.acceptConnects({ projectId: project.id, connector: connector.name, userId }),
      ),
    );
  }
}
